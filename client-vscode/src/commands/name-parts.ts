import * as vscode from "vscode";
import { type Category, categoryName, nameFault } from "../learning";
import { plain } from "../messages";

/** Old name -> new, for the clusters that the user names. Escape leaves the rest as they are. */
export async function askForNames(categories: Category[]): Promise<Map<string, string>> {
  const proposed = categories.filter(({ words }) => words?.length);
  const names = new Map<string, string>();
  for (const [index, { name, words = [], examples = [] }] of proposed.entries()) {
    const taken = categories.filter((other) => other.name !== name).map((other) => names.get(other.name) ?? other.name);
    const typed = await vscode.window.showInputBox({
      title: `Name part ${index + 1} of ${proposed.length}`,
      placeHolder: "What your team calls it, such as Risks",
      prompt: plain(`Its words: ${words.join(", ")}.${examples[0] ? ` For example: “${examples[0]}”` : ""}`),
      ignoreFocusOut: true,
      validateInput: (value) => nameFault(value, taken),
    });
    if (typed === undefined) break;
    if (typed.trim() && categoryName(typed) !== name) names.set(name, typed.trim());
  }
  return names;
}
