/* global sidekeep */
// Moves the main content to the front. Nothing is dropped, so a wrong guess costs only order.
{
  const LANDMARK_SHARE = 0.1;
  const MAIN_SHARE = 0.6;
  const HEADING_REACH = 12;

  /**
   * The page's own main landmark, or else the smallest element that holds most of the running text.
   * @param {Region[]} regions Inner ones come before those that enclose them.
   */
  const mainRegion = (regions) => {
    const prose = regions.at(-1)?.prose ?? 0;
    return (
      regions.find((region) => region.landmark && region.prose > prose * LANDMARK_SHARE) ??
      regions.find((region) => region.prose > prose * MAIN_SHARE)
    );
  };

  /** @param {Block} block */
  const isTitle = ({ content }) => typeof content === "string" && content.startsWith("# ");

  sidekeep.mainFirst = (blocks, regions) => {
    const main = mainRegion(regions);
    if (!main) return blocks;
    // An article's title and byline often stand just outside its body.
    const title = blocks.slice(0, main.start + 1).findLastIndex(isTitle);
    const start = !main.landmark && title >= 0 && main.start - title <= HEADING_REACH ? title : main.start;
    const rest = blocks.toSpliced(start, main.end - start);
    if (!rest.length) return blocks;
    rest[0].apart = true;
    return [...blocks.slice(start, main.end), { content: "---", apart: true }, ...rest];
  };
}
