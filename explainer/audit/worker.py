"""A worker process: measures the batches on its standard input until that closes."""

import os
import pickle
import sys

from explainer.audit.measuring import measure_batch


def serve() -> None:
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    try:
        while True:
            pickle.dump(measure_batch(*pickle.load(requests)), replies)
            replies.flush()
    finally:
        # Either the audit has gone, or it will do this batch itself and report what goes wrong.
        os._exit(0)


if __name__ == "__main__":
    serve()
