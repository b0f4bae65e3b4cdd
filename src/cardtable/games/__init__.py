"""The built-in games. Other code finds them through `cardtable.catalog`."""
