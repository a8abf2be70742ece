"""Load `entpas serve` on loopback, compare its answers with the command line's, and print its memory. Linux alone."""

import json
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

from markdown_table import print_row

ENTPAS = [sys.executable, "-m", "entpas"]
LINES = (Path(__file__).parent.parent / "fixtures/japanese/scene.txt").read_text(encoding="utf-8").splitlines(True)
TEXTS = ["".join(LINES[first : first + count]) for first in range(4) for count in (1, 3)]
ROUNDS = 4


def resident_megabytes(process: subprocess.Popen) -> int:
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1000


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=2000)
    args = parser.parse_args()
    expected = [subprocess.check_output([*ENTPAS, "analyze", "--text", text, "--output", "json"]) for text in TEXTS]
    with subprocess.Popen([*ENTPAS, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stderr.readline())[1])

            def is_answered_alike(number: int) -> bool:
                connection = HTTPConnection("127.0.0.1", port, timeout=60)
                connection.request("POST", "/analyze", json.dumps({"text": TEXTS[number % len(TEXTS)]}))
                return connection.getresponse().read() == expected[number % len(TEXTS)]

            print_row("requests", "as the command line's", "a second", "MB", header=True)
            count, alike = args.requests // ROUNDS, 0
            with ThreadPoolExecutor(args.clients) as clients:
                for done in range(count, args.requests + 1, count):
                    start = time.perf_counter()
                    alike += sum(clients.map(is_answered_alike, range(count)))
                    rate = count / (time.perf_counter() - start)
                    print_row(f"{done:,}", f"{alike:,}", f"{rate:.0f}", str(resident_megabytes(server)))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
