// Follows links to rooms: the one that opened the page, and any that is opened or pasted later.

import { parse_invitation } from "../../pkg/halocline_web";
import { isDialogOpen } from "../elements";
import type { Launch } from "../launch";
import { causeOf } from "../messages";
import type { Player } from "../player";
import { ask } from "../ui/dialog";
import { showNotice } from "../ui/notices";
import { hasLink, keepLink, keptLink } from "./kept-link";

const POLL_MS = 250;

interface Destination {
  server: string;
  room: string | undefined;
}

/** Adds the words that join the room of the kept link, if there is one. */
export function withRoomLink(launch: Launch): Launch {
  const { server, room } = read(keptLink() ?? "") ?? {};
  if (server === undefined) return launch;
  const words = [...launch.words, `--join=${server}`];
  if (room !== undefined) words.push(`--room=${room}`);
  // A server keeps real time.
  return { ...launch, words, isScriptedRun: false };
}

/**
 * Once the player is at the title, the link that opened the page has failed, or was turned down or
 * left. A reload must not follow it again.
 */
export function forgetLinkAtTitle(player: Player): void {
  const link = keptLink();
  const timer = setInterval(() => {
    if (link !== undefined && keptLink() === link && !player.ending) {
      if (whereabouts(player)?.screen !== "title") return;
      keepLink(undefined, location.href);
    }
    clearInterval(timer);
  }, POLL_MS);
}

export function followLaterLinks(player: Player): void {
  // A browser does not load the page again for an address that differs only after its #.
  addEventListener("hashchange", ({ oldURL, newURL }) => {
    if (!hasLink(new URL(newURL))) return;
    keepLink(keptLink(), oldURL);
    const destination = read(newURL);
    if (destination) void follow(player, destination);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    const destination = /^https?:\S+$/i.test(text) && !isDialogOpen() ? read(text) : undefined;
    if (!destination) return;
    event.preventDefault();
    void follow(player, destination);
  });
}

/** Says what is wrong with a damaged link, and goes on as if there were none. */
function read(url: string): Destination | undefined {
  try {
    const invitation = parse_invitation(url);
    if (!invitation) return undefined;
    const { server, room } = invitation;
    invitation.free();
    return { server, room };
  } catch (error) {
    const text = `That link is damaged: ${causeOf(error)}. Ask for it again.`;
    showNotice(text, { kind: "problem", key: "link" });
    return undefined;
  }
}

async function follow(player: Player, { server, room }: Destination): Promise<void> {
  if (hasSomethingToLose(player)) {
    const place = room === undefined ? `a match on ${server}` : `room ${room} on ${server}`;
    const isAgreed = await ask(
      "Follow the link?",
      [`It leads to ${place}. You would leave what you are playing now.`],
      [
        { label: "Stay", value: false },
        { label: "Join", value: true, kind: "primary" },
      ],
    );
    if (isAgreed !== true) return;
  }
  const fields = new URLSearchParams(room === undefined ? { server } : { server, room });
  keepLink(`${location.origin}${location.pathname}#${fields.toString()}`);
  location.reload();
}

function hasSomethingToLose(player: Player): boolean {
  if (player.ending) return false;
  return whereabouts(player)?.scene !== "title" || player.game.room_link() !== undefined;
}

/** Null while the game is loading. */
function whereabouts({ game }: Player): { scene: string; screen: string } | null {
  return JSON.parse(game.report() ?? "null") as { scene: string; screen: string } | null;
}
