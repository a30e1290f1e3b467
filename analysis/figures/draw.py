"""Draws the figures of a description into the folder that holds it: draw.py figures.json."""

import json
import sys
from pathlib import Path

NO_MATPLOTLIB_STATUS = 3


def main(description_file: Path) -> int:
    try:
        from lowstar_figures.page import save_figure
    except ImportError as error:
        print(error, file=sys.stderr)
        return NO_MATPLOTLIB_STATUS

    description = json.loads(description_file.read_text(encoding="utf-8"))
    for figure in description["figures"]:
        save_figure(figure, description_file.parent, description["formats"])
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
