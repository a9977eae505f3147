/* global sidekeep */
// The form that the wording tables are written for, as in native_host/guards/wording.py.
{
  const LABEL_LENGTH = 300;

  sidekeep.fold = (label) => {
    const short = label.trim().slice(0, LABEL_LENGTH);
    return (/[^ -~]/.test(short) ? short.normalize("NFKD").replace(/[\p{Mn}\p{Cf}]/gu, "") : short)
      .replace(/([a-z])(?=[A-Z])/g, "$1 ")
      .toLowerCase()
      .replace(/[^ -~]/g, (letter) => sidekeep.tables.lookAlikes[letter] ?? letter)
      .replace(/[^a-z0-9]+/g, " ")
      .trim();
  };
}
