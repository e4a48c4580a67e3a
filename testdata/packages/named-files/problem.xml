<problem short-name="named-files">
  <judging input-file="input.txt" output-file="output.txt">
    <testset name="tests">
      <time-limit>1000</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test sample="true"/>
        <test/>
      </tests>
    </testset>
  </judging>
  <assets>
    <solutions>
      <solution tag="main"><source path="solutions/files.py"/></solution>
      <solution tag="wrong-answer"><source path="solutions/prints.py"/></solution>
    </solutions>
  </assets>
</problem>
