"""The installed `boundary-lab` command."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def main() -> int:
    sys.path.insert(0, str(ROOT))  # as `streamlit run` does, so that `lib` is the one beside this file
    if sys.argv[1:2] == ["handouts"]:
        from lib.handouts.command import main as handouts

        return handouts(sys.argv[2:])

    parser = argparse.ArgumentParser(
        "boundary-lab",
        description="Run Boundary Lab. Other options go to Streamlit, for example --server.port=8080.",
        epilog="To make printed handouts instead: boundary-lab handouts --help",
        allow_abbrev=False,
    )
    parser.add_argument("--room", action="store_true", help="let anyone on your network open the app")
    options, for_streamlit = parser.parse_known_args()

    from streamlit.web.cli import main as streamlit

    # A headless Streamlit that listens everywhere asks an outside service for its own address.
    reach = ["--server.address=0.0.0.0", "--server.headless=false"] if options.room else ["--server.address=localhost"]
    streamlit(["run", str(ROOT / "launcher.py"), *reach, *for_streamlit], prog_name="boundary-lab")
    return 0
