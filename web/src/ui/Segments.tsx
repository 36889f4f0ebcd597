interface Props<Key extends string> {
  label: string;
  names: Record<Key, string>;
  value: Key;
  onChange(value: NoInfer<Key>): void;
}

export function Segments<Key extends string>({ label, names, value, onChange }: Props<Key>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {(Object.keys(names) as Key[]).map((each) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {names[each]}
        </button>
      ))}
    </fieldset>
  );
}
