#!/usr/bin/env python3
from magranax.cli import main

if __name__ == "__main__":
    main()
