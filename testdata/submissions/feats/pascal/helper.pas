unit Helper;

interface

function Depth(n: longint): longint;

implementation

function Depth(n: longint): longint;
begin
    if n = 0 then Depth := 0 else Depth := Depth(n - 1) + 1
end;

end.
