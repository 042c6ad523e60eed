// The files that web/build puts into the page as bytes.

declare module "*.txt" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module "*.csv" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module "*.yaml" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module "*.png" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module "*.tif" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
