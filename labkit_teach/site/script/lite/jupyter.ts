// The few parts of Jupyter's application that this script uses.

interface Signal<Argument = unknown> {
  connect(listener: (sender: unknown, argument: Argument) => void): void;
}

export interface NotebookPanel {
  context: {
    path: string;
    ready: Promise<void>;
    save(): Promise<void>;
    model: {
      contentChanged: Signal;
      sharedModel: { cells: { source: string }[] };
    };
  };
  content: { activeCellIndex: number; scrollToItem(): Promise<void> };
  sessionContext: {
    statusChanged: Signal<string>;
    session: { kernel: { status: string } | null } | null;
  };
}

export interface App {
  started: Promise<void>;
  shell: { currentWidget: NotebookPanel | null };
  commands: { execute(command: string, options?: object): Promise<unknown> };
  serviceManager: { contents: { fileChanged: Signal } };
}

/** JupyterLite sends no event when it has started, so this asks until there is an answer. */
export async function waitFor<Value>(ask: () => Value | null | undefined | false): Promise<Value> {
  let answer = ask();
  while (!answer) {
    await new Promise((resume) => setTimeout(resume, 50));
    answer = ask();
  }
  return answer;
}

export async function startedApp(): Promise<App> {
  const app = await waitFor(() => (window as { jupyterapp?: App }).jupyterapp);
  await app.started;
  return app;
}
