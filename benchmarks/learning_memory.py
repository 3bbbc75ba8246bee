"""Is the memory of `profile learn` flat? Its stories share a few thousand sentences, so this says nothing of speed."""

from pathlib import Path
from tempfile import TemporaryDirectory

from made_stories import story_text
from processes import STORYLINT, run

SENTENCES = 30


def main() -> None:
    for count in (200, 2000):
        with TemporaryDirectory() as scratch:
            for seed in range(count):
                Path(scratch, f"{seed}.md").write_text(story_text(SENTENCES, seed), "utf-8")
            done = run(*STORYLINT, "profile", "learn", scratch, "-o", Path(scratch, "team.json"))
            print(f"{count} stories: {done.peak_mb:.0f} MB at the peak", flush=True)


if __name__ == "__main__":
    main()
