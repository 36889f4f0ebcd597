import { Upload } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { takeFiles } from "../project/intake.ts";
import { ENDINGS } from "../project/model.ts";

/** Files may be dropped anywhere, the editor included. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listen = (type: "dragover" | "dragleave" | "drop", act: (event: DragEvent) => void) => {
      const heard = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        act(event);
      };
      addEventListener(type, heard, { capture: true });
    };
    listen("dragover", () => setOver(true));
    listen("dragleave", (event) => setOver(!!event.relatedTarget));
    listen("drop", (event) => {
      setOver(false);
      takeFiles([...(event.dataTransfer?.files ?? [])]);
    });
  }, []);
  return isOver ? <div class="drop">Drop rule files, spreadsheets, saves or a zip</div> : null;
}

export function FileChooser({ label, onChosen }: { label: string; onChosen?(): void }) {
  const input = useRef<HTMLInputElement>(null);
  function take(chooser: HTMLInputElement) {
    takeFiles([...(chooser.files ?? [])]);
    chooser.value = "";
    onChosen?.();
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        <Upload />
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        accept={[...ENDINGS, ".zip"].join()}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
