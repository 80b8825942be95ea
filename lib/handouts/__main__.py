import sys

from lib.handouts.command import main

sys.exit(main(sys.argv[1:]))
