// Where the learner stands, read from the record. A test holds this to labkit's own `progress()`.

import type { RecordEvent } from "./record";

export interface Exercise {
  name: string;
  label: string;
  title: string;
  points: number;
}

/** A chapter, as `outline.py` writes it into each page. */
export interface Chapter {
  name: string;
  number: number;
  exercises: Exercise[];
  questions: string[]; // their names in the record
}

export type State = "solved" | "tried" | "to do";

export interface Standing {
  chapter: Chapter;
  isBegun: boolean;
  exercises: (Exercise & { state: State; earned: number })[];
  answered: number;
  quizPoints: number;
  earned: number;
  possible: number;
  next: Exercise | "quiz" | null; // null when the chapter is finished
}

export function standingIn(chapter: Chapter, record: RecordEvent[]): Standing {
  const events = record.filter((event) => event.chapter === chapter.name);
  const exercises = chapter.exercises.map((exercise) => {
    const state = stateOf(events.filter((event) => event.item === exercise.name));
    return { ...exercise, state, earned: state === "solved" ? exercise.points : 0 };
  });
  const answers = quizAnswers(chapter, events);
  const quizPoints = answers.filter((answer) => answer.result === "correct").length;

  let next: Standing["next"] = exercises.find((exercise) => exercise.state !== "solved") ?? null;
  if (!next && answers.length < chapter.questions.length) next = "quiz";
  return {
    chapter,
    isBegun: events.length > 0,
    exercises,
    answered: answers.length,
    quizPoints,
    earned: totalPoints([...exercises.map((exercise) => exercise.earned), quizPoints]),
    possible: totalPoints([...exercises.map(({ points }) => points), chapter.questions.length]),
    next,
  };
}

/** Go on from the chapter that was last worked on, and then back to any that was left. */
export function chapterToDoNext(standings: Standing[], record: RecordEvent[]): Standing | null {
  const unfinished = standings.filter((standing) => standing.next);
  // Review and new numbers can come from any chapter, so they do not show where the learner is.
  const latest = record.findLast((event) => event.did !== "review" && !event.seed);
  const onward = unfinished.find((standing) => latest && standing.chapter.name >= latest.chapter);
  return onward ?? unfinished[0] ?? null;
}

/** An exercise is solved if, on any one set of numbers, its last check was correct. */
function stateOf(events: RecordEvent[]): State {
  const lastResultBySeed = new Map<string, string | undefined>();
  for (const event of events) {
    if (event.did === "check") lastResultBySeed.set(event.seed ?? "", event.result);
  }
  if ([...lastResultBySeed.values()].includes("correct")) return "solved";
  const isTried = events.some((event) => event.did === "check" || event.did === "solution");
  return isTried ? "tried" : "to do";
}

/** The first answer to each question since the quiz was last begun. */
function quizAnswers(chapter: Chapter, events: RecordEvent[]): RecordEvent[] {
  const lastRetake = events.findLastIndex((event) => event.did === "retake");
  const answers = events.slice(lastRetake + 1).filter((event) => event.did === "answer");
  return chapter.questions
    .map((question) => answers.find((answer) => answer.item === question))
    .filter((answer) => answer !== undefined);
}

/** Points have at most two decimals. Without the rounding, 0.1 + 0.2 is 0.30000000000000004. */
export function totalPoints(points: number[]): number {
  const total = points.reduce((soFar, each) => soFar + each, 0);
  return Math.round(total * 100) / 100;
}
