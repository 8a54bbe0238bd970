<?xml version="1.0" encoding="UTF-8"?>
<!-- Resolves a stock Spark for the tests, apart from this project's libraries: -Dspark.version=… -Dscala.version=… -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.cobtab</groupId>
  <artifactId>spark-for-tests</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.version}</artifactId>
      <version>${spark.version}</version>
    </dependency>
  </dependencies>
</project>
