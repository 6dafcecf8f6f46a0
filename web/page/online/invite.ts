// Hands out the link to the player's room, by the Invite tool.

import type { Player } from "../player";
import { openDialog } from "../ui/dialog";
import { button, element, row } from "../ui/dom";
import { addTool } from "../ui/toolbar";
import { keepLink } from "./kept-link";

const POLL_MS = 250;
const LOOPBACK_HOST = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** With `rejoins`, a reload returns to the seat in whatever room the player is in by then. */
export function attachInvite(player: Player, rejoins: boolean): void {
  let link: string | undefined;
  const tool = addTool({ label: "Invite", icon: "invite", hidden: true }, () => {
    if (link !== undefined) openInvite(link);
  });
  setInterval(() => {
    const now = player.ending ? undefined : player.game.room_link();
    if (now === link) return;
    link = now;
    tool.update({ hidden: link === undefined });
    if (rejoins) keepLink(link);
  }, POLL_MS);
}

function openInvite(link: string): void {
  const field = element("input", { readOnly: true, value: link, ariaLabel: "Link" });
  const outcome = element("p", { role: "status" });
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      outcome.textContent = "The link is copied.";
    } catch {
      // A page that came by plain http has no clipboard, and a browser may refuse any page.
      field.focus();
      field.select();
      outcome.textContent = "Copy the selected link: this page can't do it for you.";
    }
  };
  const share = (): void => {
    navigator.share({ title: "Join my room in Halocline", url: link }).catch((error: unknown) => {
      if (!(error instanceof DOMException && error.name === "AbortError")) void copy();
    });
  };
  const buttons = [button("Copy", () => void copy())];
  if ("share" in navigator) buttons.push(button("Share", share, "primary"));
  const reach = LOOPBACK_HOST.test(location.hostname)
    ? "This link opens your room, but only on this computer, since the page came from here."
    : "Whoever opens this link joins your room, with nothing to install.";
  openDialog("Invite", reach, row(field), row(...buttons), outcome);
  void copy();
}
