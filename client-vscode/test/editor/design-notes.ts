/** Model-written design notes of an invented team. */
const TOPICS = [
  ["price cache", "checkout page", "price"],
  ["search index", "catalogue page", "product"],
  ["mail queue", "signup form", "message"],
  ["image store", "gallery page", "picture"],
  ["audit log", "admin console", "event"],
  ["session store", "login page", "session"],
  ["report builder", "finance screen", "invoice"],
  ["route planner", "delivery map", "address"],
] as const;

export function sections([part, page, item]: readonly [string, string, string]): Record<string, string> {
  return {
    Motivation: `The ${page} asks the main database for each ${item} on every visit. At busy times people wait several seconds for it, and some give up. The load also slows other work that shares the database.`,
    Design: `We propose a ${part} that runs beside each web server. It keeps a copy of every ${item} that was used in the last hour. When one changes, the database sends a notice and the copy is replaced. If the ${part} does not answer, the ${page} falls back to the database.`,
    Drawbacks: `The ${part} is one more service to run and to watch. A lost notice could leave a stale ${item} in place for an hour. Each server will also need more memory.`,
    Alternatives: `We could buy a larger database, but that only puts the trouble off. We also considered loading each ${item} in the browser, which would expose private fields.`,
  };
}

export const note = (title: string, parts: Record<string, string>) =>
  [`# ${title}`, ...Object.entries(parts).flatMap(([heading, text]) => [`## ${heading}`, text])].join("\n\n") + "\n";

export const NOTES = TOPICS.map((topic) => note(`Add the ${topic[0]}`, sections(topic)));
