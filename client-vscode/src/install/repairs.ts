import type { ServerCommand } from "./command";
import { lostFile, unmark } from "./contents";

/** Has a damaged environment built again, but only once in a window: whatever took the file may take it every time. */
export class Repairs {
  private hasRebuilt = false;

  constructor(private readonly log: (line: string) => void) {}

  /** Rejects, with a message for the writer, when the new environment is damaged too. */
  async needsRebuild({ environment }: ServerCommand): Promise<boolean> {
    const lost = environment && (await lostFile(environment));
    if (!lost) return false;
    this.log(`${lost} is missing or empty.`);
    await unmark(environment);
    if (this.hasRebuilt) {
      throw new Error(
        "Storylint's files keep being removed, perhaps by a virus scanner. " +
          `Ask your IT desk to leave them alone, and try again. Lost: ${lost}`,
      );
    }
    this.hasRebuilt = true;
    return true;
  }
}
