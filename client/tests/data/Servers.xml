<?xml version="1.0" encoding="utf-8"?>
<ArrayOfServerItem xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <ServerItem>
    <id>00000000-0000-0000-0000-000000000001</id>
    <name>Example</name>
    <description>Hunting &amp; fishing.</description>
    <emu>ACE</emu>
    <server_host>new.example.org</server_host>
    <server_port>9010</server_port>
    <type>PvE</type>
    <status>Stable</status>
    <website_url />
  </ServerItem>
  <ServerItem>
    <id>00000000-0000-0000-0000-000000000002</id>
    <name>Elder</name>
    <emu>GDLE</emu>
    <connect_string>elder.example.org:9050</connect_string>
  </ServerItem>
</ArrayOfServerItem>
