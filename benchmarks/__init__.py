"""Speed beside peers. Run with `make bench`, on a machine that is otherwise idle."""
