"""sidekeep doctor. It changes nothing, and exits with 1 if it finds a fault."""

import argparse

from native_host.setup.diagnosis import diagnose
from native_host.setup.machine import Machine


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 1 if there is a fault."


def run(_: argparse.Namespace) -> int:
    faults = 0
    for finding in diagnose(Machine.current()):
        print(f"{finding.state:<6} {finding.subject}: {finding.detail}", flush=True)
        faults += finding.state == "fault"
    print(f"\nFaults: {faults}." if faults else "\nNo faults.")
    return 1 if faults else 0
