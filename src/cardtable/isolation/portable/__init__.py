"""The sandbox for every system: Python in WebAssembly, with a clock that counts work."""
