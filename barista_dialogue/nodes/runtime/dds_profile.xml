<?xml version="1.0" encoding="UTF-8"?>
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <participant profile_name="barista_dialogue" is_default_profile="true">
    <rtps>
      <!-- Listen on UDP alone, also where ROS adds shared memory, as it does for localhost. -->
      <defaultUnicastLocatorList>
        <locator><udpv4/></locator>
      </defaultUnicastLocatorList>
      <!-- Room for a camera's image, as far as net.core.rmem_max allows. -->
      <listenSocketBufferSize>4194304</listenSocketBufferSize>
    </rtps>
  </participant>
</profiles>
