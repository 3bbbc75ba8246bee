import * as vscode from "vscode";

export const allTabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

/** Whether the writer has this document open to edit. Previews and other extensions open documents unseen. */
export const hasTab = (uri: vscode.Uri): boolean =>
  allTabs().some(({ input }) => {
    const edited =
      input instanceof vscode.TabInputTextDiff ? input.modified : input instanceof vscode.TabInputText && input.uri;
    return edited.toString() === uri.toString();
  });
