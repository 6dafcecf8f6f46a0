// Keeps the link to the player's room out of the address bar, where others could read its code.
//
// It is kept in the state of the tab's history entry. That outlives a reload, is shown nowhere, needs
// no storage, and unlike sessionStorage does not follow the tab to a new visit.

/** A field that `RoomLink` reads. */
const LINK_FIELD = /^(server|room)=/i;

let kept: string | undefined;

/** The link that the page was opened by, or that a reload is to follow. */
export function keptLink(): string | undefined {
  return kept;
}

/** Has a reload follow this link, or none. The address bar then shows `address`. */
export function keepLink(link: string | undefined, address = location.pathname): void {
  kept = link;
  history.replaceState(link ?? null, "", address);
}

/** Takes any link out of the address that the page was opened by. Call it first. */
export function takeLinkFromAddress(): void {
  const state: unknown = history.state;
  kept = typeof state === "string" ? state : undefined;
  if (!hasLink(location)) return;
  const without = (part: string): string => {
    const others = fieldsOf(part).filter((field) => !LINK_FIELD.test(field));
    return others.length > 0 ? part.charAt(0) + others.join("&") : "";
  };
  keepLink(location.href, location.pathname + without(location.search) + without(location.hash));
}

/** Whether an address names a server or a room, however badly. */
export function hasLink({ search, hash }: Location | URL): boolean {
  return [search, hash].flatMap(fieldsOf).some((field) => LINK_FIELD.test(field));
}

/** Of a query or a fragment. A site may add its own to a fragment with another question mark. */
function fieldsOf(part: string): string[] {
  return part.slice(1).split(/&|\?(?=\w+=)/);
}
