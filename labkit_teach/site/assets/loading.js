// JupyterLite shows a notebook long before its Python is ready, and says nothing of the wait.
const banner = document.createElement("div");
banner.id = "labkit-banner";
banner.setAttribute("role", "status");
banner.style.cssText =
  "position:fixed;z-index:10000;left:50%;bottom:36px;transform:translateX(-50%);width:max-content;" +
  "max-width:85vw;padding:10px 16px;border-radius:6px;background:#312e81;color:#fff;" +
  "font:15px/1.4 system-ui,sans-serif";
banner.textContent = "Loading Python. The first time, this fetches about 30 MB.";
document.body.append(banner);

function button(label, action) {
  const element = document.createElement("button");
  element.textContent = label;
  element.style.cssText = "margin-left:10px;padding:4px 10px;font:inherit;cursor:pointer";
  element.onclick = () => {
    banner.remove();
    action();
  };
  return element;
}

const opensANotebook = new URLSearchParams(location.search).has("path");
const timer = setInterval(() => {
  const app = window.jupyterapp;
  const kernel = app?.shell.currentWidget?.sessionContext?.session?.kernel;
  if (kernel?.status === "idle") {
    clearInterval(timer);
    const runAll = button("Run all", () => app.commands.execute("notebook:run-all-cells"));
    banner.replaceChildren("Python is ready.", runAll, button("Not now", () => {}));
    runAll.focus();
  } else if (app?.shell.currentWidget && !opensANotebook) {
    clearInterval(timer);
    banner.replaceChildren("To open a handout, use the upload arrow.", button("OK", () => {}));
  }
}, 200);
