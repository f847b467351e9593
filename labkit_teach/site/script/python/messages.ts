// What the page and its Python worker say to each other. Each message gets one answer.

export type Message =
  | { kind: "start"; page: string }
  | { kind: "request"; json: string }
  | { kind: "read file"; name: string }
  | { kind: "write file"; name: string; content: Uint8Array };

export type Answer = { value: unknown } | { error: string };
