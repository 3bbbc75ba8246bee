export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Notifications turn `[text](command:…)` into a link, and file names and findings must stay text. */
export const plain = (text: string): string => text.replaceAll("](", "]\u200b(");

/** A list at the top of the window turns `$(name)` into an icon. */
export const plainItem = (text: string): string => text.replaceAll("$(", "$\u200b(");

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
