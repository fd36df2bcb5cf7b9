# CMake knows this platform only from version 3.31.
set(WASI 1)
