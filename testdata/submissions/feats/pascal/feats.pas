{$mode objfpc}
uses
    SysUtils,
    Helper;

var
    feat: string;
    kept: array of array of byte;
begin
    readln(feat);
    if (feat = 'recurse') and (Depth(1000000) <> 1000000) then halt(1);
    if feat = 'hoard' then SetLength(kept, 1000, 1 shl 20);
    if feat = 'grab' then SetLength(kept, 1, int64(1) shl 40);
    if feat = 'throw' then raise Exception.Create(feat);
    writeln('done')
end.
