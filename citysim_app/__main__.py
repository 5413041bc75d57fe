import sys

from citysim_app.cli.main import main

sys.exit(main())
