/* global sidekeep */
// The form that the wording tables are written for, as in native_host/guards/wording.py.
{
  const LABEL_LENGTH = 300;

  sidekeep.fold = (label) =>
    label
      .trim()
      .slice(0, LABEL_LENGTH)
      .normalize("NFKD")
      .replace(/[\p{Mn}\p{Cf}]/gu, "")
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .replace(/[^ -~]/g, (letter) => sidekeep.tables.lookAlikes[letter] ?? letter)
      .replace(/[^a-z0-9]+/g, " ")
      .trim();
}
