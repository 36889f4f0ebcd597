import { Check, Copy, Download } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { download } from "../project/download.ts";
import { linkTo } from "../project/link.ts";
import { isSave } from "../project/model.ts";
import { current, files } from "../project/workspace.ts";
import { Dialog } from "../ui/Dialog.tsx";

const LONG = 2_000;

export async function downloadProject(): Promise<void> {
  const project = current();
  download(
    `${project.settings.name.replaceAll("/", "-")}.zip`,
    await (await import("../project/archive.ts")).zipped(project),
  );
}

/** A save plays only beside the files that it was played from, so it comes in a zip with them. */
export async function downloadFile(name: string): Promise<void> {
  const { settings, files: all } = current();
  const needed = new Map([...all].filter(([each]) => each === name || (isSave(name) && !isSave(each))));
  if (needed.size === 1) return download(name, all.get(name) ?? "");
  const { zipped } = await import("../project/archive.ts");
  download(
    name.replace(/(\.save)?\.json$/i, ".zip"),
    await zipped({ settings: { ...settings, save: name }, files: needed }),
  );
}

export function Share({ onClose }: { onClose(): void }) {
  const [link, setLink] = useState("");
  const [trouble, setTrouble] = useState("");
  const [isCopied, setCopied] = useState(false);
  useEffect(() => void linkTo(current()).then(setLink, (error) => setTrouble(error.message)), []);

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setTrouble("This browser would not copy it. Select the link, and copy it yourself.");
    }
  }

  // A link that came later would move the buttons from under the pointer.
  if (!link && !trouble) return null;
  return (
    <Dialog title="Share" onClose={onClose}>
      <h3>Send a link</h3>
      <p class="quiet">The whole project is in the link itself. Whoever opens it gets a copy of their own.</p>
      {link && (
        <div class="joined">
          <input readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
          <button type="button" class="primary" onClick={copy}>
            {isCopied ? <Check /> : <Copy />}
            {isCopied ? "Copied" : "Copy"}
          </button>
        </div>
      )}
      {trouble && <p role="alert">{trouble}</p>}
      {link.length > LONG && (
        <p class="quiet small">
          It has {link.length.toLocaleString()} characters. If a chat cuts it short, send the zip instead.
        </p>
      )}
      <h3>Download</h3>
      <p class="quiet">These are the files that the command line reads. Drop them on this page to bring them back.</p>
      <div class="buttons">
        <button type="button" class="primary" onClick={downloadProject}>
          <Download />
          Everything, as a zip
        </button>
        {[...files.value.keys()].map((name) => (
          <button key={name} type="button" onClick={() => downloadFile(name)}>
            <Download />
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
