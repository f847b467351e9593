// The page "Your work". Its text is in assets/your_work.md.

import { button, element } from "./dom";
import { isPromised, isSavingFailing, onKeepingChange } from "./keeping";
import { canUseFiles } from "./lite_files";
import { onRecordChange, recordEvents } from "./record";
import { exportRecord, exportWork, type Imported, importFile } from "./transfer";
import { type Block, blocksOf, fieldsInUse, pageOf, swap, versionsSetAside } from "./versions";
import { allWork, canSaveWork } from "./work";

export function startYourWork(): void {
  if (!document.getElementById("work-summary")) return;
  const chooser = element("input", { type: "file", hidden: true });
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await importAndReport(file);
    chooser.value = ""; // so that the same file can be chosen again
  };
  fill("export-work", button("Export my work", exportWork, "primary"));
  fill("export-record", button("Export the record alone", exportRecord));
  fill(
    "import-work",
    chooser,
    button("Import a file", () => chooser.click()),
  );

  draw();
  onKeepingChange(draw);
  onRecordChange(draw);
  addEventListener("storage", draw);
}

async function draw(): Promise<void> {
  const events = counted((await recordEvents()).length, "entry", "entries");
  const blocks = counted(blocksOf(allWork()).length, "piece", "pieces");
  fill("work-summary", `This browser holds ${events} in your record, and ${blocks} of typed work.`);
  fill("keeping", await wordsOnKeeping());

  const versions = versionsSetAside().map(versionBeside);
  if (versions.length > 0) versions.unshift(element("h3", {}, "Work that has two versions"));
  fill("versions", ...versions);
}

async function wordsOnKeeping(): Promise<string> {
  if (isSavingFailing() || !canSaveWork() || !(await canUseFiles())) {
    return "Your work is not being saved: this browser's storage is full or turned off.";
  }
  if (await isPromised()) {
    return "This browser has promised to keep your work, unless you clear its data yourself.";
  }
  return (
    "This browser has not promised to keep your work. It may delete it when the disk is nearly " +
    "full, or after some time without a visit. A private window deletes it when it closes. " +
    "So export a copy now and then."
  );
}

async function importAndReport(file: File): Promise<void> {
  try {
    fill("import-result", reportOn(await importFile(file)));
  } catch (error) {
    fill("import-result", `Nothing was imported from ${file.name}. ${(error as Error).message}`);
  }
  await draw();
}

function reportOn({ newLines, damagedLines, blocks }: Imported): string {
  const added = blocks.filter((outcome) => outcome === "added").length;
  const setAside = blocks.filter((outcome) => outcome === "set aside").length;
  const sentences = [
    `Added ${counted(newLines, "entry", "entries")} to your record, ` +
      `and ${counted(added, "piece", "pieces")} of typed work.`,
  ];
  if (setAside > 0) {
    const pieces = counted(setAside, "other piece differs", "other pieces differ");
    sentences.push(`${pieces} from the work in this browser. Both versions are kept, below.`);
  }
  if (damagedLines > 0) {
    sentences.push(`${counted(damagedLines, "damaged line was", "damaged lines were")} left out.`);
  }
  return sentences.join(" ");
}

function versionBeside(version: Block): HTMLElement {
  const shown = (fields: Block["fields"]) => element("pre", {}, Object.values(fields).join("\n"));
  return element(
    "section",
    {},
    element("h4", {}, `${pageOf(version)}: ${version.block}`),
    element("p", {}, "On the page:"),
    shown(fieldsInUse(version)),
    element("p", {}, "Set aside:"),
    shown(version.fields),
    button("Swap them", () => {
      swap(version);
      draw();
    }),
  );
}

function counted(number: number, one: string, many: string): string {
  return `${number} ${number === 1 ? one : many}`;
}

function fill(id: string, ...children: (Node | string)[]): void {
  document.getElementById(id)?.replaceChildren(...children);
}
