"""The buttons. Each reads the context, calls the API and reports. A module lists its operators in `CLASSES`."""
