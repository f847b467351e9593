// What JupyterLite's pages run: the list of files, and each notebook.

import { element, SITE } from "../dom";
import { closeBanner, say } from "../lite/banner";
import { type App, startedApp, waitFor } from "../lite/jupyter";
import { openInThisTab } from "../lite/one_tab";
import { keepPlaceAtRunAll, RUN_ALL } from "../lite/run_all";
import { saveAsTyped } from "../lite/saving";
import { announceRecordChange } from "../record";

const START_PAGE = "start_here.ipynb";
const view = location.pathname.slice(`${SITE.pathname}lite/`.length).split("/")[0];
let save = async () => {};

async function attendToNotebook(app: App): Promise<void> {
  const panel = await waitFor(() => app.shell.currentWidget?.context && app.shell.currentWidget);
  await panel.context.ready;
  save = saveAsTyped(panel);
  keepPlaceAtRunAll(app, panel);
  const runAll = () => app.commands.execute(RUN_ALL);

  // The start page shows the learner's points. The outputs that it comes with say 0.
  const isStartPage = panel.context.path === START_PAGE;
  if (isStartPage) app.commands.execute("notebook:clear-all-cell-outputs");
  await waitFor(() => panel.sessionContext.session?.kernel?.status === "idle");
  if (isStartPage) {
    closeBanner();
    runAll();
  } else {
    say("Python is ready.", { "Run all": runAll, "Not now": () => {} });
  }
}

openInThisTab(() => save());
if (view === "notebooks") say("Loading Python. The first time, this fetches about 30 MB.");
const app = await startedApp();
app.serviceManager.contents.fileChanged.connect(announceRecordChange);
const wayBack = element("a", { id: "labkit-way-back", href: `${SITE}index.html` }, "‹ Course");
document.getElementById("menu-panel")?.prepend(wayBack);
document.getElementById("jp-NotebookLogo")?.removeAttribute("target"); // it leads to the files
if (view === "notebooks") attendToNotebook(app);
if (view === "tree")
  say("To open a handout, choose Upload. Then open it in the list.", { OK() {} });
