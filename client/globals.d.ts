/** A hash of the sources that this page was built from. The server refuses a page of another build. */
declare const BUILD_ID: string;

declare module '*.css';

declare module '*.svg' {
  const url: string;
  export default url;
}
