// Messages at the top of the page, which do not stop the game.

import { onDialogChange, topDialog } from "./dialog";
import { button, element, leaveFocusWithGame } from "./dom";
import { icon } from "./icons";

export interface NoticeOptions {
  /** A problem is red, and stays until it is dismissed. Other notices go by themselves. */
  kind?: "news" | "problem";
  /** Buttons beside the text. A notice with buttons stays until one is pressed or it is dismissed. */
  actions?: { label: string; onPress: () => void }[];
  /** A notice takes the place of an earlier one with the same key, which is its text by default. */
  key?: string;
}

export interface Notice {
  dismiss(): void;
}

const SHORTEST_MS = 4000;
const MS_PER_CHARACTER = 60;

const shown = new Map<string, HTMLElement>();
const list = element("div", { id: "notices", ariaLive: "polite" });
leaveFocusWithGame(list);
// A modal dialog covers all that is outside it, so the notices move into the top one.
onDialogChange(attachList);
attachList();

export function showNotice(text: string, options: NoticeOptions = {}): Notice {
  const { kind = "news", actions = [], key = text } = options;
  const notice = element("div", { className: `notice ${kind}` }, element("p", {}, text));
  notice.setAttribute("role", kind === "problem" ? "alert" : "status");
  const dismiss = (): void => {
    notice.remove();
    if (shown.get(key) === notice) shown.delete(key);
  };
  for (const { label, onPress } of actions) {
    const act = (): void => {
      dismiss();
      onPress();
    };
    notice.append(button(label, act, "primary"));
  }
  const cross = element("button", { type: "button", className: "tool", ariaLabel: "Dismiss" });
  cross.append(icon("close"));
  cross.addEventListener("click", dismiss);
  notice.append(cross);

  shown.get(key)?.remove();
  shown.set(key, notice);
  list.append(notice);
  if (kind === "news" && actions.length === 0) {
    setTimeout(dismiss, SHORTEST_MS + text.length * MS_PER_CHARACTER);
  }
  return { dismiss };
}

function attachList(): void {
  (topDialog() ?? document.body).append(list);
}
