"""A real package, since Pgx installs one of the same name, which would otherwise come first."""
