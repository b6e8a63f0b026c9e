<!-- Generated from models/sha2/sha2.rdl by ./build.sh registers. Do not edit. -->
<description>SHA-2 registers</description>
  <addressBlock><offset>0</offset><size>0xc0</size><usage>registers</usage></addressBlock>
  <registers>
    <register><name>ID</name><description>Names the block.</description><addressOffset>0x0</addressOffset><resetValue>0x53484132</resetValue><fields>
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
    <register><name>LENGTH</name><description>Writes during a job are ignored.</description><addressOffset>0x40</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>BYTES</name><description>The job's bytes: whole blocks, at least one, unless the job is the last</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth></field>
    </fields></register>
    <register><name>PRIOR</name><description>Writes during a job are ignored.</description><addressOffset>0x44</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>BLOCKS</name><description>The blocks that earlier jobs of this message hashed, for its padding</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth></field>
    </fields></register>
    <register><name>DATA</name><description>The input FIFO. It may be filled before the start, and an abort empties it. A write when it is full is dropped, with the error `fifo`.</description><addressOffset>0x48</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>WORD</name><description>Four bytes in memory order. Those past LENGTH in the last word are ignored</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth><access>write-only</access></field>
    </fields></register>
    <register><name>ROOM</name><description>The FIFO frees a block's words when the core has loaded all of them.</description><addressOffset>0x4c</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>WORDS</name><description>Words that DATA can take now</description><bitOffset>0</bitOffset><bitWidth>7</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><name>DMA</name><description>Flow control for the DMA controller.</description><addressOffset>0x50</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>ENABLE</name><description>Raise the request line while there is room for 16 words</description><bitOffset>0</bitOffset><bitWidth>1</bitWidth></field>
    </fields></register>
    <register><name>RING_BASE</name><description>Where the descriptors are. Writes during a job are ignored.</description><addressOffset>0x60</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>ADDRESS</name><description>The first one's address, a multiple of 8</description><bitOffset>3</bitOffset><bitWidth>29</bitWidth></field>
    </fields></register>
    <register><name>RING_SIZE</name><description>A write also empties the ring and zeroes both counts. Writes during a job are ignored.</description><addressOffset>0x64</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>DESCRIPTORS</name><description>The descriptors in the ring. 0 turns it off, as an abort or a halt does</description><bitOffset>0</bitOffset><bitWidth>16</bitWidth></field>
    </fields></register>
    <register><name>RING_SUBMITTED</name><description>The doorbell: a write starts the block if it differs from RING_COMPLETED. Writes during a job that was started through CONTROL are ignored.</description><addressOffset>0x68</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>COUNT</name><description>The descriptors given so far; it wraps</description><bitOffset>0</bitOffset><bitWidth>16</bitWidth></field>
    </fields></register>
    <register><name>RING_COMPLETED</name><description>The ring's progress.</description><addressOffset>0x6c</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>COUNT</name><description>The descriptors that have ended; it wraps</description><bitOffset>0</bitOffset><bitWidth>16</bitWidth><access>read-only</access></field>
    </fields></register>
    <register><dim>16</dim><dimIncrement>4</dimIncrement><name>STATE[%s]</name><description>The chaining value, and so the digest after the last job. SHA-224 and SHA-256 use the first 8 words. Writes during a job are ignored, and a wipe clears it.</description><addressOffset>0x80</addressOffset><resetValue>0x0</resetValue><fields>
      <field><name>WORD</name><description>Four bytes in the digest's order</description><bitOffset>0</bitOffset><bitWidth>32</bitWidth></field>
    </fields></register>
  </registers>
