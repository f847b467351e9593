// Jupyter's "Run All Cells" selects the last cell and scrolls to it. A learner wants to read on.

import type { App, NotebookPanel } from "./jupyter";

export const RUN_ALL = "notebook:run-all-cells";

export function keepPlaceAtRunAll(app: App, { content: notebook }: NotebookPanel): void {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (command, options) => {
    if (command !== RUN_ALL) return execute(command, options);
    const { activeCellIndex, scrollToItem } = notebook;
    notebook.scrollToItem = async () => {};
    const running = execute(command, options);
    Object.assign(notebook, { activeCellIndex, scrollToItem });
    return running;
  };
}
