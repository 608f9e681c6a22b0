"""How long extraction takes on a 20 MB log, against one regular expression run on each line.

    python -m benchmarks.extraction

Exits 1 if any log takes more than ten times as long as that loop does on an ordinary log.
"""

import random
import re
import sys
import time
from collections.abc import Callable
from functools import partial

from bot.extract import extract_facts, read_report
from bot.extract.secrets import find_secrets

SIZE = 20_000_000
TARGET = 10
PLUGIN = "provider.terraform-provider-demo_v1.2.3_x5"
MODULE = "github.com/example/terraform-provider-demo/widget"
STACK = [
    "panic: runtime error: invalid memory address or nil pointer dereference",
    "",
    "goroutine 23 [running]:",
    *(
        line
        for depth in range(12)
        for line in (f"{MODULE}.step{depth}(0xc000123456, 0x1)", f"\t{MODULE}/widget.go:41 +0x3")
    ),
]
CHATTER = (
    '[TRACE] vertex "module.net.demo_widget.main[{0}]": starting visit (*terraform.NodeApply)',
    '[TRACE] dag/walk: visiting "demo_widget.main[{0}]"',
    f"[DEBUG] {PLUGIN}: HTTP Request Sent: http.url=https://api.example.com/widgets/{{0}}",
    f'[DEBUG] {PLUGIN}: Response: {{{{"id": "w-{{0}}", "state": "ready", "nextToken": null}}}}',
    f"[TRACE] {PLUGIN}: Served request: tf_resource_type=demo_widget tf_req_id={{0}}",
    "[WARN]  retrying demo_widget.main[{0}]: Error: throttled",
)


def ordinary_log() -> str:
    """A debug log with one crash in its middle."""
    chance = random.Random(0)
    lines = [chance.choice(CHATTER).format(number) for number in range(SIZE // 100)]
    lines[0] = "[INFO]  Terraform version: 1.11.4"
    lines[SIZE // 300 : SIZE // 300] = [f"[DEBUG] {PLUGIN}: {line}" for line in STACK]
    return "".join(f"2025-05-01T10:00:00.123Z {line}\n" for line in lines)[:SIZE]


def filled_with(piece: str) -> str:
    return piece * (SIZE // len(piece))


def scan_lines(text: str) -> int:
    pattern = re.compile(r"panic: |fatal error: ")
    return sum(1 for line in text.splitlines() if pattern.search(line))


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    """The least processor time of several runs."""
    times = []
    for _ in range(runs):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def main() -> None:
    log = ordinary_log()
    if [panic.culprit for panic in extract_facts(log).panics] != ["widget.step0"]:
        sys.exit("The crash in the log was not found.")
    baseline = seconds(partial(scan_lines, log))
    logs = {
        "ordinary log": log,
        "one endless line": log.replace("\n", " "),
        "200 crashes apart": filled_with(log[:100_000] + "\n" + "\n".join(STACK) + "\n"),
        "only stacks": filled_with("\n".join(STACK) + "\n"),
        "only panic: lines": filled_with("panic: again\n"),
        "only Error: lines": filled_with("Error: again\n"),
    }
    print(f"{'one regex a line':<20}{baseline * 1000:8.0f} ms")
    ratios = []
    for name, text in logs.items():
        taken = seconds(partial(extract_facts, text))
        ratios.append(taken / baseline)
        print(f"{name:<20}{taken * 1000:8.0f} ms{ratios[-1]:8.1f} times")
    print(f"{'secrets in the log':<20}{seconds(partial(find_secrets, log)) * 1000:8.0f} ms")
    body = "### Terraform Version\n\n1.11.4\n\n### Output\n\n" + "\n".join(STACK)
    issue = seconds(partial(read_report, "Apply crashes", body), runs=100)
    print(f"{'one crash report':<20}{issue * 1000:8.1f} ms")
    sys.exit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
