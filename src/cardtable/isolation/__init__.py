"""Bots in processes of their own.

`posix/` starts them on Linux and macOS, and `windows/` on Windows. `linux/` adds the sandbox and a
finer clock. The modules beside this one serve every system.
"""
