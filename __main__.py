"""`python -m scaena`."""

from .cli import main

raise SystemExit(main())
