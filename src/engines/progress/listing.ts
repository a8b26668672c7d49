/** The order in which work is listed, so that a budget drops what matters least. */
import type { Feature, Status, Task } from "../../model/memory.ts";
import { identifiersIn, STOP_WORDS } from "../search/terms.ts";

const URGENCY: readonly Status[] = ["in-progress", "blocked", "pending", "completed"];
/** These say what to list, and not what it is about. */
const LISTING_WORDS = /^(?:tasks?|features?|all|list|show)$/;

function wordsIn(text: string): string[] {
  return identifiersIn(text).flatMap((words) => words.map((word) => word.toLowerCase()));
}

/** Those with the most words of the query first; then open before completed, and the soonest due. */
export function inOrder<Work extends Task | Feature>(items: readonly Work[], query = ""): Work[] {
  const wanted = wordsIn(query).filter((word) => !STOP_WORDS.has(word) && !LISTING_WORDS.test(word));
  const matchesOf = (item: Work): number => {
    if (wanted.length === 0) return 0;
    const assignee = "assignee" in item ? item.assignee : "";
    const words = new Set(wordsIn([item.id, item.name, item.description, item.status, assignee].join(" ")));
    return wanted.filter((word) => words.has(word)).length;
  };
  return items
    .map((item) => ({
      item,
      matches: matchesOf(item),
      urgency: URGENCY.indexOf(item.status),
      due: ("dueDate" in item ? item.dueDate : undefined) ?? Number.MAX_SAFE_INTEGER,
    }))
    .sort((a, b) => b.matches - a.matches || a.urgency - b.urgency || a.due - b.due)
    .map(({ item }) => item);
}

/** Rounded down, so that 100 means done. Without tasks, the feature's own status decides. */
export function percentageOf(feature: Feature, tasks: readonly Task[]): number {
  if (tasks.length === 0) return feature.status === "completed" ? 100 : 0;
  return Math.floor((1000 * tasks.filter(({ status }) => status === "completed").length) / tasks.length) / 10;
}
