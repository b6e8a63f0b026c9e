<!-- Generated from models/edwards/edwards.rdl by ./build.sh registers. Do not edit. -->
<description>Edwards registers</description>
  <addressBlock><offset>0</offset><size>0x5c</size><usage>registers</usage></addressBlock>
  <registers>
    <register><name>ID</name><description>Names the block.</description><addressOffset>0x0</addressOffset><resetValue>0x45445744</resetValue><fields>
      <field><name>VALUE</name><description>Four ASCII letters</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><name>CONTROL</name><description>Commands. Abort and wipe win over start.</description><addressOffset>0x4</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>START</name><description>Start the job in COMMAND, and clear done and the error</description><bitOffset>0</bitOffset><bitWidth>1</bitWidth><access>write-only</access></field>
      <field><name>ABORT</name><description>Drop the job, and clear done and the error</description><bitOffset>1</bitOffset><bitWidth>1</bitWidth><access>write-only</access></field>
      <field><name>WIPE</name><description>Abort, and clear every key</description><bitOffset>2</bitOffset><bitWidth>1</bitWidth><access>write-only</access></field>
    </fields></register>
    <register><name>STATUS</name><description>The state of the job.</description><addressOffset>0x8</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>BUSY</name><description>A job is running</description><bitOffset>0</bitOffset><bitWidth>1</bitWidth><access>read-only</access></field>
      <field><name>DONE</name><description>The last job has ended</description><bitOffset>1</bitOffset><bitWidth>1</bitWidth><access>read-only</access></field>
      <field><name>ERROR</name><description>ERROR is not zero</description><bitOffset>2</bitOffset><bitWidth>1</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><name>IRQ_ENABLE</name><description>The causes in IRQ_STATUS that raise the interrupt.</description><addressOffset>0xc</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>DONE</name><description>A job has ended</description><bitOffset>0</bitOffset><bitWidth>1</bitWidth></field>
      <field><name>ERROR</name><description>An error was reported</description><bitOffset>1</bitOffset><bitWidth>1</bitWidth></field>
      <field><name>OWN</name><description>The block's own causes</description><bitOffset>2</bitOffset><bitWidth>6</bitWidth></field>
    </fields></register>
    <register><name>IRQ_STATUS</name><description>What has happened since it was last cleared.</description><addressOffset>0x10</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>DONE</name><description>A job has ended</description><bitOffset>0</bitOffset><bitWidth>1</bitWidth><modifiedWriteValues>oneToClear</modifiedWriteValues></field>
      <field><name>ERROR</name><description>An error was reported</description><bitOffset>1</bitOffset><bitWidth>1</bitWidth><modifiedWriteValues>oneToClear</modifiedWriteValues></field>
      <field><name>OWN</name><description>The block's own causes</description><bitOffset>2</bitOffset><bitWidth>6</bitWidth><modifiedWriteValues>oneToClear</modifiedWriteValues></field>
    </fields></register>
    <register><name>ERROR</name><description>The first error since the last start or abort.</description><addressOffset>0x14</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>CODE</name><description>Its code</description><bitOffset>0</bitOffset><bitWidth>8</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><name>COMMAND</name><description>What the next job does. Writes during a job are ignored.</description><addressOffset>0x18</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>VALUE</name><description>The block's operation and its options</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth></field>
    </fields></register>
    <register><name>HARDWARE</name><description>What is fitted. A program's first word must be the same.</description><addressOffset>0x40</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>SECURITY</name><description>The security level: 80, 120 or 128</description><bitOffset>0</bitOffset><bitWidth>8</bitWidth><access>read-only</access></field>
      <field><name>SCAN_BITS</name><description>The bits that a multiplier scans in a cycle</description><bitOffset>8</bitOffset><bitWidth>8</bitWidth><access>read-only</access></field>
      <field><name>FORMAT</name><description>Names the format of the control words</description><bitOffset>16</bitOffset><bitWidth>16</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><name>CODE_SIZE</name><description>Any write empties the control store. So does a wipe, but not an abort.</description><addressOffset>0x44</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>WORDS</name><description>The words that it holds</description><bitOffset>0</bitOffset><bitWidth>16</bitWidth></field>
    </fields></register>
    <register><name>CODE</name><description>A write to a full store is dropped, with the error `argument`.</description><addressOffset>0x48</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>WORD</name><description>The next control word</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth><access>write-only</access></field>
    </fields></register>
    <register><name>ADDRESS</name><description>A write also goes back to the first piece. It counts up after each whole word.</description><addressOffset>0x4c</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>WORD</name><description>The memory word of INPUT and OUTPUT. One that is not fitted reads as zero</description><bitOffset>0</bitOffset><bitWidth>6</bitWidth></field>
    </fields></register>
    <register><name>INPUT</name><description>The memory word is written with its last piece, less the bits above the field's.</description><addressOffset>0x50</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>PIECE</name><description>The next piece</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth><access>write-only</access></field>
    </fields></register>
    <register><name>OUTPUT</name><description>A read moves on to the next piece. During a job it gives zero.</description><addressOffset>0x54</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>PIECE</name><description>The next piece</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><name>DMA</name><description>Flow control, so that a DMA channel can wait for the end of a job.</description><addressOffset>0x58</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>TO_INPUT</name><description>Raise the first request line while no job is running</description><bitOffset>0</bitOffset><bitWidth>1</bitWidth></field>
      <field><name>FROM_OUTPUT</name><description>Raise the second request line while no job is running</description><bitOffset>1</bitOffset><bitWidth>1</bitWidth></field>
    </fields></register>
  </registers>
