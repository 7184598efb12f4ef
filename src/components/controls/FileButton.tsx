export function FileButton({
  label,
  accept,
  onFile,
}: {
  label: string;
  accept: string;
  onFile(file: File): void;
}) {
  return (
    <label className="button">
      {label}
      <input
        className="unseen"
        type="file"
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Otherwise choosing the same file again, once mended, would do nothing.
          target.value = '';
        }}
      />
    </label>
  );
}
