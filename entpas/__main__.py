import sys

from entpas.commands import main

sys.exit(main())
