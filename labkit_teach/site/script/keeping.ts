// Whether the browser keeps the learner's work, and what the learner is told when it does not.

type Kind = "record" | "typing";
const failing = new Set<Kind>();

export function reportSuccess(kind: Kind): void {
  failing.delete(kind);
}

export function reportFailure(kind: Kind): void {
  failing.add(kind);
}
