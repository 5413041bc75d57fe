"""Apart from `output`, which loads the engine and would slow `--help`."""

BAD_INPUT, INTERRUPTED = 2, 130
