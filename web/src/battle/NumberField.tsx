import { useEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  value: string | number;
  min: number;
  max?: number;
  /** Says whether it was taken. If not, the box goes back to what it was. */
  onChange(value: string): Promise<boolean>;
}

export function NumberField({ label, value, min, max, onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: what was typed stands until the file has caught up
  useEffect(() => setTyped(undefined), [value]);
  return (
    <label class="field">
      {label}
      <input
        type="number"
        inputMode="numeric"
        min={min}
        max={max}
        value={typed ?? value}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={async (event) => (await onChange(event.currentTarget.value)) || setTyped(undefined)}
      />
    </label>
  );
}
