import * as vscode from "vscode";
import { plain } from "./messages";

type Report = (message: string, percent?: number) => void;

/** Runs `work` with a notification that can cancel it, and that only appears once there is something to report. */
export async function withLazyProgress<T>(title: string, work: (report: Report, signal: AbortSignal) => Promise<T>) {
  const cancellation = new AbortController();
  let bar: vscode.Progress<{ message: string; increment?: number }> | undefined;
  let close = () => {};
  let shown = 0;
  const report: Report = (message, percent) => {
    if (!bar) {
      const options = { title: plain(title), location: vscode.ProgressLocation.Notification, cancellable: true };
      void vscode.window.withProgress(options, (progress, token) => {
        bar = progress;
        token.onCancellationRequested(() => cancellation.abort());
        return new Promise<void>((resolve) => (close = resolve));
      });
    }
    bar?.report({ message, increment: percent === undefined ? undefined : percent - shown });
    shown = percent ?? shown;
  };
  try {
    return await work(report, cancellation.signal);
  } finally {
    close();
  }
}
