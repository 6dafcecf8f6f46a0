// The licence files that go with the page: ours, its crates', and those of the npm packages in it.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WEB } from "./folders";

/** The folders of the npm packages that some of these source files belong to. */
function packagesOf(sources: Iterable<string>): string[] {
  const folders = [...sources].flatMap(
    (source) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(source) ?? [],
  );
  return [...new Set(folders)].sort();
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(WEB, folder, name), "utf8");
  const { name, version } = JSON.parse(read("package.json")) as { name: string; version: string };
  const files = readdirSync(join(WEB, folder))
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort();
  if (files.length === 0) throw new Error(`The npm package ${name} has no licence text.`);
  const texts = files.map((file) => `\n---- ${file}\n\n${read(file)}`);
  return `\n${"=".repeat(72)}\n${name} ${version}, from npm\n${texts.join("")}`;
}

/** Each file's name and bytes, given the source files that were bundled, as paths from web/. */
export function licenceFiles(sources: Iterable<string>): [string, Buffer][] {
  const folder = mkdtempSync(join(tmpdir(), "halocline-licences-"));
  try {
    const words = [folder, join(WEB, "Cargo.toml"), "wasm32-unknown-unknown"];
    execFileSync(join(WEB, "../tools/licences.sh"), words, { stdio: "inherit" });
    const notices = packagesOf(sources).map(noticeOf);
    appendFileSync(join(folder, "LICENSE-THIRD-PARTY.txt"), notices.join(""));
    return readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
