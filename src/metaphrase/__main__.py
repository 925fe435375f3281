"""`python -m metaphrase`."""

from metaphrase.cli import main

if __name__ == "__main__":
    main()
