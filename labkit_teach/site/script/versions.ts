// Merge typed work from a file with the work in this browser.
//
// If the two sides hold different text in one block, the page keeps its own, and the file's block is
// set aside as another version. Blocks stay whole, because an answer belongs with its numbers.
// A version is saved like any other work, under the page's name and a number: "04_roc_by_hand#2".

import { allWork, type Field, SHOWN, savedWork, saveWork } from "./work";

export interface Block {
  page: string;
  block: string;
  fields: Record<string, string>;
}

export type Outcome = "added" | "set aside" | "known";
const MARK = "#";

// A page adds these fields by itself, and they must never come from a file. The first is HTML. The
// second is code that runs without being shown. The third is about this browser's notebooks.
const NOT_TYPED = [SHOWN, "ran", "brought"];

export function typedFields(work: Field[]): Field[] {
  return work.filter(({ field }) => !NOT_TYPED.includes(field));
}

export function blocksOf(work: Field[]): Block[] {
  const blocks = new Map<string, Block>();
  for (const { page, block, field, text } of typedFields(work)) {
    const key = JSON.stringify([page, block]);
    blocks.set(key, { page, block, fields: { ...blocks.get(key)?.fields, [field]: text } });
  }
  return [...blocks.values()];
}

export function merge(incoming: Block): Outcome {
  const { block, fields } = incoming;
  const page = pageOf(incoming);
  const entries = Object.entries(fields);
  const versions = blocksOf(allWork()).filter((one) => pageOf(one) === page && one.block === block);
  if (versions.some((one) => entries.every(([name, text]) => one.fields[name] === text))) {
    return "known";
  }
  const inUse = fieldsInUse(incoming);
  if (!isSetAside(incoming) && entries.every(([name, text]) => (inUse[name] ?? text) === text)) {
    replace({ page, block, fields: { ...inUse, ...fields } });
    return "added";
  }
  let number = 2;
  while (versions.some((one) => one.page === page + MARK + number)) number += 1;
  replace({ page: page + MARK + number, block, fields });
  return "set aside";
}

export function versionsSetAside(): Block[] {
  return blocksOf(allWork()).filter(isSetAside);
}

/** Put a version to use, and set aside the one that was in use. */
export function swap(version: Block): void {
  const inUse = fieldsInUse(version);
  replace({ ...version, page: pageOf(version) });
  replace({ ...version, fields: inUse });
}

export function fieldsInUse(version: Block): Record<string, string> {
  const blocks = blocksOf(allWork());
  const inUse = blocks.find(
    ({ page, block }) => page === pageOf(version) && block === version.block,
  );
  return inUse?.fields ?? {};
}

/** The page that a block belongs to, whether the block is in use or set aside. */
export function pageOf({ page }: Block): string {
  return page.split(MARK)[0] ?? page;
}

function isSetAside({ page }: Block): boolean {
  return page.includes(MARK);
}

function replace({ page, block, fields }: Block): void {
  const earlier = Object.keys(savedWork(page)[block] ?? {}); // the old text's output goes too
  for (const name of new Set([...Object.keys(fields), ...earlier])) {
    saveWork(page, block, name, fields[name] ?? null);
  }
}
